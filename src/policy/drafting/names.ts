// What the names of operations and arguments suggest. A draft says that these are guesses.
import { ensure } from '../../core/policy/once';

const set = (words: string) => new Set(words.trim().split(/\s+/));

const READING = set(`get list search find read lookup look retrieve describe show view check count calculate think grep
  glob ls stat inspect fetch browse preview`);
/** These are verbs also after a product's name, as in `github_list_issues`. */
const AFTER_A_PREFIX = set('get list describe retrieve');
const WRITING = set(`create add set put post update edit cancel send pay run exec execute move reset book submit apply
  upload approve revoke transfer refund charge lock mark clear wipe purge drop merge`);
/** These are never the thing that is read. */
const ONLY_DEEDS = set('in out replace modify write delete remove destroy upsert');
/** A coding agent's notes to itself. */
const NOTES = set('TodoWrite update_plan write_todos');

const IDENTIFYING = set('id ids uuid number no ref sku code');
const PERSONAL =
  /(?:^| )(?:e ?mail|phone|mobile|dob|birth ?(?:day|date)|date of birth|ssn|passport|iban|address\d?|street|surname|(?:first|last|full|given|family) name|zip|post(?:al)? ?code|tax id)(?: (?:address|number|no))?(?:e?s)?$/;
const EMAIL = /^[^\s@]{1,64}@[\w-]+(?:\.[\w-]+)+$/;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').toLowerCase();
  return spaced.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/** Whether an operation's name says that it only reads. Any other is taken to write. */
export function soundsLikeRead(operation: string): boolean {
  const words = wordsOf(operation.replace(/^.*(?:[./:]|__)(?=.)/, ''));
  const verb = words.slice(0, 2).findIndex((word) => READING.has(word));
  if (verb < 0) return NOTES.has(operation);
  // In `get_refund` the second word is a thing. In `check_out` it is a deed. So is any word that
  // is joined on, as in `find_and_modify`, unless it reads too or is plainly a thing, as in `list_users_and_groups`.
  const isJoinedDeed = (word: string, at: number) =>
    /^(?:and|or|then)$/.test(words[at - 1] ?? '') && !READING.has(word) && !(at > verb + 2 && /[^su]s$/.test(word));
  const isDeed = (word: string, at: number) =>
    ONLY_DEEDS.has(word) || (at < verb && WRITING.has(word)) || isJoinedDeed(word, at);
  return (
    !words.some(isDeed) &&
    (verb === 0 || (words.length > 2 && AFTER_A_PREFIX.has(words[1] ?? '')) || words[0] === 'web')
  );
}

const MOST_REMEMBERED = 5000;
const traitsByName = new Map<string, { isIdentifier: boolean; isPersonal: boolean }>();

/** A journal has the same few names again and again. */
function traitsOf(name: string) {
  if (traitsByName.size === MOST_REMEMBERED) traitsByName.clear();
  return ensure(traitsByName, name, () => {
    const words = wordsOf(name);
    return { isIdentifier: IDENTIFYING.has(words.at(-1) ?? ''), isPersonal: PERSONAL.test(words.join(' ')) };
  });
}

/** Whether an argument names a thing, as `order_id` does. */
export const isIdentifier = (name: string) => traitsOf(name).isIdentifier;

export const isPersonalName = (name: string) => traitsOf(name).isPersonal;

export const isEmailAddress = (value: unknown) => typeof value === 'string' && value.length < 255 && EMAIL.test(value);
