import '@vscode/codicons/dist/codicon.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/board.css';
import './styles/queue.css';
import './styles/lanes.css';
import './styles/card.css';
import './styles/overlays.css';
import './styles/panel.css';
import './styles/sheets.css';
import './styles/review.css';
import './styles/deciding.css';
import './styles/writing.css';
import { render } from 'preact';
import { App } from './app';
import { restoreFocus } from './board/focus';
import { onPageKey } from './board/keys';
import { onUpdate } from './state';
import { connect } from './sync';

const root = document.getElementById('root')!;
let scheduled = false;

function draw(): void {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    render(<App />, root);
    restoreFocus();
  });
}

onUpdate(draw);
window.addEventListener('resize', draw);
document.addEventListener('keydown', onPageKey);
// Waiting times grow with no news from the host.
setInterval(draw, 30_000);
connect();
draw();
