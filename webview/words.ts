// The page's translations come with its HTML, so that a module can word a table as it loads.
import { takeWordsFrom } from '../src/core/language';
import type { Bundle } from '../src/core/language';

const bundle = JSON.parse(document.getElementById('words')?.textContent ?? '{}') as Bundle;
takeWordsFrom(() => bundle);
