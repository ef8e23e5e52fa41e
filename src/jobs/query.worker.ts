export { scanner as api } from './query-scanner';
