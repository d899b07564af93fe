// The order matters: the words are there before any other module loads.
import './words';
import './main';
