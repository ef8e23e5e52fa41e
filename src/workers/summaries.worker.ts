import { expose } from 'comlink';
import { mendSummary } from '../storage/summaries';

const api = { mendSummary };

export type SummariesWorker = typeof api;
expose(api);
