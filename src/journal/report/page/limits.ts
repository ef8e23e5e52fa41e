// What a report does not prove, and how its reader can check it.
import { shellWord } from '../../../core/text/shell-word';
import { spellMoment } from '../../search/read-time';
import { spellPlace } from '../../search/place';
import { zoneName } from '../local-time';
import { periodZipName } from '../period-lines';
import type { Report } from '../report';
import { type Content, html } from './html';

const LIMITS = [
  [
    'That this page is true.',
    'It is not signed, and anyone can edit it. The evidence is the journal that it was made from.',
  ],
  ['That every call is here.', 'An agent with another way to a service leaves no record.'],
  [
    'That the journal was never rewritten.',
    'Whoever controls the browser profile can write and sign another. Only a checkpoint that you kept yourself shows that.',
  ],
  ['Whose key signed it.', 'A key that came with the files proves nothing. Get it from its owner by another way.'],
  ['Who approved a call or changed the policy.', 'Each name is what the person typed. There are no accounts.'],
  ['When anything happened.', 'Times come from the clock of the machine that recorded them, or from a transcript.'],
  [
    'That a service did what it answered,',
    'or that an imported transcript is true. Compare the totals with the service’s own books.',
  ],
  ['What a masked value was.', 'It was never stored.'],
  ['That the policy was a good one.', 'The report shows only whether it was followed.'],
];

export const limits = (): Content =>
  html`<ul>
    ${LIMITS.map(([claim, why]) => html`<li><strong>${claim}</strong> ${why}</li>`)}
  </ul>`;

export function howToCheck({ figures: { request, period }, check }: Report): Content {
  const { start, end, agents, amounts } = request;
  const flags = [
    ...(start > -Infinity ? [`--since ${spellMoment(start, 'since')}`] : []),
    ...(end < Infinity ? [`--until ${spellMoment(end, 'until')}`] : []),
    ...agents.map((agent) => `--agent=${shellWord(agent)}`),
    ...amounts.map((place) => `--total=${shellWord(spellPlace(place))}`),
  ];
  const { stretch } = period;
  const zip = stretch ? periodZipName(stretch) : 'JOURNAL';
  const signed = check.signature?.head !== undefined;
  const asked = [
    stretch
      ? `Ask for the period’s zip, which holds records #${stretch.first.record.seq} to #${stretch.last.record.seq} and their policies.`
      : 'Ask for the journal’s zip.',
    signed
      ? 'Ask too for the verifier key, and put it in place of KEY. This command exits with 0 only if that key vouches for those records, and none was changed or left out. See that it names the same records.'
      : 'The journal is not signed, so this command shows only that those records agree with one another.',
  ];
  return [
    html`<p>${asked.join(' ')}</p>`,
    command(`okay-guard journal --verify --home ${zip}${signed ? ' --key KEY' : ''}`),
    html`<p>
      This works the figures out again, from a zip or a folder. Only the whole journal can show that no other record is
      of this period, and only it holds the earlier calls that a rule may count.
    </p>`,
    command([`TZ=${zoneName()} okay-guard journal report --home ${zip}`, ...flags, '--out again.html'].join(' ')),
  ];
}

/** A line is broken between words, and never after a flag's hyphens. */
function command(text: string): Content {
  const words = text.split(' ').map((word, at) => [at > 0 && ' ', html`<span class="word">${word}</span>`]);
  return html`<pre>${words}</pre>`;
}
