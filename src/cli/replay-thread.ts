import { offer } from '../jobs/node-threads';
import { SummarizingReader } from './replay-reader';

offer(new SummarizingReader());
