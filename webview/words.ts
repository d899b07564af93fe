// The page's translations come with its HTML, so that a module can word a table as it loads.
import { takeWordsFrom } from '../src/core/language';
import type { Bundle } from '../src/core/language';

let bundle = JSON.parse(document.getElementById('words')?.textContent ?? '{}') as Bundle | undefined;

takeWordsFrom({
  getStore: () => bundle,
  run(meanwhile, work) {
    const before = bundle;
    bundle = meanwhile;
    try {
      return work();
    } finally {
      bundle = before;
    }
  },
});
