import type { Action, Arguments } from '../call/action';
import { type Masked, hiddenUnder } from '../call/masked';
import { takeText } from '../call/intake';
import type { Json } from '../call/json';
import {
  ANSWER_BYTES,
  ARGUMENT_BYTES,
  cutToFit,
  NAME_BYTES,
  NOTE_BYTES,
  pastLimit,
  REQUEST_BYTES,
} from '../call/limits';
import { type Masking, NO_MASKING } from '../call/path';
import { Pass } from './pass';
import { type Place, pointersTo, showsMask } from './place';
import type { SecretsOfRun } from './run-secrets';
import { linesOf } from './scope';
import { Secrets } from './secrets';
import { sweep } from './sweep';

/** Too short and plain for any pattern, as nearly all names are. */
const PLAIN_NAME = /^[\w-]{0,13}$/;

/** Makes the parts of one call safe to store: masked, then cut. It remembers each secret, to mask its repeats. */
export interface Masker {
  action(action: Action): Promise<Masked<Action>>;
  arguments(args: Arguments): Promise<Masked<Arguments>>;
  answer(answer: Json): Promise<Masked<Json>>;
  /** For a note or a person's name. */
  text(text: string): Promise<Masked<string>>;
  /** Masks, in an action, decision, person or outcome that was masked earlier, the secrets met since. */
  sweep<T>(part: Masked<T>): Masked<T>;
}

interface MaskedValue {
  value: Json;
  places: Place[];
}

/** A whole masked copy, uncut. */
export function maskValue(original: Json, masking = NO_MASKING, secrets = new Secrets()): MaskedValue {
  const known = secrets.count;
  let pass = new Pass(secrets, masking);
  let value = pass.over(original);
  if (secrets.count > known) {
    // A repeat may come before the place that shows it to be a secret.
    secrets.settle();
    pass = new Pass(secrets, masking);
    value = pass.over(original);
  }
  return { value, places: pass.places };
}

async function fit({ value, places }: MaskedValue, limit: number): Promise<Masked<Json>> {
  if (!pastLimit(value, limit)) return { value, masked: pointersTo(places), cut: [] };
  const kept = await cutToFit(value, limit);
  const masked = pointersTo(places.filter((place) => showsMask(kept.value, place)));
  return { value: kept.value, masked, cut: [kept.cut] };
}

/** `ofRun` holds the secrets that earlier calls of the same run showed, and gains this call's. */
export function createMasker(masking: Masking, ofRun?: SecretsOfRun): Masker {
  const secrets = new Secrets(ofRun);

  async function withRepeats(value: Json, paths: Masking, limit: number): Promise<Masked<Json>> {
    await ofRun?.load();
    let masked = maskValue(value, paths, secrets);
    if (await secrets.recognise()) masked = maskValue(value, paths, secrets);
    await ofRun?.save();
    return fit(masked, limit);
  }
  const maskArguments = (args: Arguments) => withRepeats(args, masking, ARGUMENT_BYTES);

  return {
    async action(action) {
      // A secret that the user typed may be among the arguments, where nothing else shows it to be one.
      for (const request of action.requests ?? []) maskValue(request, NO_MASKING, secrets);
      const stored: Masked<Action> = { value: { ...action }, masked: [], cut: [] };
      const keep = (pointer: string, safe: Masked<Json>) => {
        const { masked, cut } = hiddenUnder(pointer, safe);
        stored.masked = stored.masked.concat(masked);
        stored.cut = stored.cut.concat(cut);
        return safe.value;
      };
      stored.value.arguments = keep('/arguments', await maskArguments(action.arguments)) as Arguments;
      for (const member of ['service', 'operation', 'agent', 'run', 'via', 'cwd', 'workdir', 'home'] as const) {
        const name = action[member];
        if (name === undefined || PLAIN_NAME.test(name)) continue;
        // Repeats stay: an agent must not hide a call, from a reader or a budget, by sending one of these as a password.
        stored.value[member] = keep(`/${member}`, await fit(maskValue(takeText(name)), NAME_BYTES)) as string;
      }
      for (const member of ['labels', 'links'] as const) {
        const texts = action[member];
        if (!texts) continue;
        // Labels are exempt from repeats for the same reason. Links repeat paths from the arguments, so they are not.
        const safe = await fit(maskValue(texts, masking, member === 'links' ? secrets : undefined), NOTE_BYTES);
        stored.value[member] = keep(`/${member}`, safe) as Record<string, string>;
      }
      if (action.requests) {
        const share = Math.floor(REQUEST_BYTES / action.requests.length);
        stored.value.requests = [];
        for (const [index, request] of action.requests.entries()) {
          const safe = await withRepeats(takeText(request), NO_MASKING, share);
          stored.value.requests.push(keep(`/requests/${index}`, safe) as string);
        }
      }
      return stored;
    },
    arguments: (args) => maskArguments(args) as Promise<Masked<Arguments>>,
    answer: (answer) => withRepeats(answer, linesOf(masking), ANSWER_BYTES),
    text: (text) => withRepeats(takeText(text), NO_MASKING, NOTE_BYTES) as Promise<Masked<string>>,
    sweep: (part) => (secrets.count === 0 ? part : sweep(part, secrets, masking)),
  };
}
