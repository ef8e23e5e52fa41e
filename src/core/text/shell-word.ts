/** One word to a POSIX shell, whatever it holds. It uses no backslash, which some shells read inside quotes. */
export const shellWord = (text: string): string =>
  /^[\w/.@:+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
