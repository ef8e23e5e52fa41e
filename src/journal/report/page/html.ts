import { codePointName, INVISIBLE } from '../../../core/call/visible';
import { formatNumber } from '../../../core/call/wording';

/** Markup. Only `html` makes it, so every text in it has been escaped. */
class Html {
  constructor(readonly source: string) {}
}

export type Content = Html | string | number | false | undefined | Content[];

/** A template whose texts stay text, in an element or a quoted attribute. Its numbers are written as `1,164`. */
export function html(markup: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(markup.map((piece, at) => piece.replace(/\n\s*/g, '\n') + sourceOf(values[at])).join(''));
}

function sourceOf(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (typeof content === 'number') return formatNumber(content);
  return content
    .toWellFormed()
    .replace(INVISIBLE, (character) => `[${codePointName(character)}]`)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A user's text, which cannot turn the words around it if it runs from right to left. */
export const userText = (text: string): Html => html`<bdi>${text}</bdi>`;
export const code = (text: string): Html => html`<code dir="ltr">${text}</code>`;
export const paragraphs = (sentences: Content[]): Html[] =>
  sentences.filter(Boolean).map((each) => html`<p>${each}</p>`);
export const small = (content: Content): Html => html`<div class="small">${content}</div>`;

export const mark = (tone: 'good' | 'warn' | 'bad', content: Content): Html =>
  html`<strong class="${tone}">${content}</strong>`;

/** A heading that is in brackets, as a list of one, is that of a column of figures. */
export function table(id: string, headings: (string | [string])[], rows: Content[][]): Html {
  const classes = headings.map((heading) => (Array.isArray(heading) ? 'figure' : 'words'));
  const head = headings.map((heading, at) => html`<th scope="col" class="${classes[at]}">${heading}</th>`);
  const cell = (content: Content, at: number) => html`<td class="${classes[at]}">${content}</td>`;
  const row = (cells: Content) =>
    html`<tr>
      ${cells}
    </tr>`;
  return html`<table id="${id}">
    <thead>
      ${row(head)}
    </thead>
    <tbody>
      ${rows.map((cells) => row(cells.map(cell)))}
    </tbody>
  </table>`;
}

/** Names with their values. One without a value is left out. */
export function facts(pairs: [name: string, value: Content][]): Html {
  const given = pairs.filter(([, value]) => value !== undefined && value !== false);
  return html`<dl>
    ${given.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}
