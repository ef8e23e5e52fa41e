import { MAY_BE_LOST, type RequestFinder, type RunPlace } from '../../requests';
import { type Content, small, userText } from './html';

/** What the user wrote before a call, after the words `lead`. Nothing if no request is known. */
export function requestLine(requests: RequestFinder, place: RunPlace | undefined, lead: string): Content {
  const found = requests.before(place);
  if (!found) return undefined;
  return small([
    found.text !== undefined && [`${lead} “`, userText(found.text), '” '],
    found.mayBeStale && MAY_BE_LOST,
  ]);
}
