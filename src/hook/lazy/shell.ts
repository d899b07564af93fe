export { analyse } from '../../core/guard/shell/analyse';
