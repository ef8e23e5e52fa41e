import { type Parsed, readPolicy } from './read-policy';

const TEXTS_AND_COMMENTS = /"(?:[^"\\\n\r]|\\.)*"?|#[^\n\r]*/g;

function notLoaded(): never {
  throw new Error('The policy has no word that needs this.');
}

/** As `parsePolicy`, but RE2 and the shell parser, which are large, are loaded only for a policy that may need them. */
export async function loadPolicy(text: string): Promise<Parsed> {
  const words = text.replace(TEXTS_AND_COMMENTS, ' ');
  return readPolicy(text, {
    compilePattern: /matches/i.test(words) ? (await import('./pattern')).compilePattern : notLoaded,
    compileAct: /does|runs|touches|writes/i.test(words) ? (await import('./act')).compileAct : notLoaded,
  });
}
