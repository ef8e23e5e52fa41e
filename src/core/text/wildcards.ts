/** Whether `text` is these parts in order, with anything between them: a pattern split at its stars. It never backtracks. */
export function matchesParts(text: string, [first = '', ...rest]: string[]): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let place = first.length;
  for (const part of rest) {
    place = text.indexOf(part, place);
    if (place === -1) return false;
    place += part.length;
  }
  return text.length - last.length >= place && text.endsWith(last);
}
