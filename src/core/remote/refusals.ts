// Why a message is turned away.
import { messageOf } from '../call/wording';
import type { EndedRemoteCall } from '../guard/store';
import type { AskAnswer, Refusal, ReportAnswer, ReportMessage } from './messages';
import { Malformed } from './read-messages';

export const ID_TAKEN: Refusal = {
  refused: 'conflict',
  error: 'This id belongs to another call. Give each call its own id.',
};
export const ALREADY_REPORTED: Refusal = {
  refused: 'conflict',
  error: 'The call with this id has been made and reported. Give each call its own id.',
};
export const NOT_YOURS: Refusal = {
  refused: 'forbidden',
  error: 'This caller is not accepted under that agent name. Accept the name in the studio’s Agent tab.',
};

/** What a report gets when its call is no longer pending. */
export function answerFrom(endedCall: EndedRemoteCall | undefined, { status }: ReportMessage): ReportAnswer {
  if (!endedCall) return { refused: 'not-found', error: 'No call with this id was allowed here. Ask before you act.' };
  const { seq, hash, reason, ticketed } = endedCall;
  if (reason === undefined || (status === 'not-sent' && !ticketed)) return { seq, hash };
  return { refused: 'conflict', error: `This outcome was not recorded: the call is already record #${seq}. ${reason}` };
}

export function refusalOf(error: unknown, explain = messageOf): Refusal {
  return error instanceof Malformed
    ? { refused: 'malformed', error: error.message }
    : { refused: 'unavailable', error: explain(error) };
}

export function refusing(id: string, { refused, error }: Refusal): AskAnswer {
  return { id, effect: 'block', reason: error, refused };
}
