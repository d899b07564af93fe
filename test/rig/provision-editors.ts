// A process of its own, so that the editors' native modules compile while the other programs download.
import { codeServer } from './provision';

codeServer('current');
codeServer('oldest');
