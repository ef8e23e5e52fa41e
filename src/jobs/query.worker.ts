import { expose } from 'comlink';
import { scanner } from './query-scanner';

expose(scanner);
