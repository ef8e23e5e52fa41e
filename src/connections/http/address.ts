/** What a user typed, in the form that is kept, or what is wrong with it. */
export type Typed = { ok: true; value: string } | { ok: false; problem: string };

/** An address may hold a secret, so a problem never quotes it. */
export function readAddress(typed: string, example: string): Typed {
  const text = typed.trim();
  if (!/^https?:\/\//i.test(text)) {
    return { ok: false, problem: `The URL must begin with http:// or https://, as in ${example}` };
  }
  if (/\s/.test(text) || !URL.canParse(text)) {
    return {
      ok: false,
      problem: `The URL cannot be read. Look for a space or a wrong port. It should be like ${example}`,
    };
  }
  const url = new URL(text);
  if (url.username !== '' || url.password !== '') {
    return { ok: false, problem: 'Browsers refuse a URL that holds a user name or password. Take them out of it.' };
  }
  url.hash = '';
  return { ok: true, value: url.href };
}

/** The part of an address that is safe to show. */
export function hostOf(address: string): string {
  return new URL(address).host;
}

/** A browser tells a page only that a request failed, so the user is given every cause. */
export function unreachable(address: string, cors: string): string {
  return (
    `${hostOf(address)} could not be reached. Check the address, and that the server is running. ` +
    `Check its CORS headers: ${cors}. ` +
    'If it is on this computer or your own network, check the browser’s local network permission for this site. ' +
    'Safari lets no https page reach an http address, not even on this computer.'
  );
}
