import { usePending } from '../../pending-store';
import { callers, isFromElsewhere } from './callers';
import { acceptedPages } from './pages-store';

/** Whether an agent that runs elsewhere has called, or a page has been accepted. */
export function useHasConnected(): boolean {
  const known = callers.useValue().length + acceptedPages.useValue().length > 0;
  return usePending(({ calls }) => calls.some(({ draft }) => isFromElsewhere(draft.action.via))) || known;
}
