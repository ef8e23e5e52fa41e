export { api } from './query-scanner';
