import fs from 'node:fs';
import path from 'node:path';
import { generatedFiles, root } from './generated';

for (const [file, text] of Object.entries(await generatedFiles())) fs.writeFileSync(path.join(root, file), text);
