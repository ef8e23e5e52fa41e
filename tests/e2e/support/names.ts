import { button } from './studio';

// The accessible names that users' scripts rely on, by tab and role. `label` is a file input.
const NAMES = {
  Agent: {
    button: ['Run the sample agent', 'Call', 'Approve', 'Refuse'],
    combobox: ['Service', 'Operation'],
    textbox: ['Arguments (JSON)'],
  },
  Policy: { textbox: ['Policy text'], button: ['Save policy'], label: ['Open a policy'], status: ['Policy status'] },
  Log: {
    button: [
      'Download (JSON lines)',
      'Download (CSV)',
      'Download (folder as zip)',
      'Check the chain',
      'More',
      'Copy a checkpoint',
      'Restore into this studio',
    ],
    label: ['Import calls', 'Open a journal'],
    searchbox: ['Filter'],
    textbox: ['Checkpoint'],
    status: ['Journal count', 'Import result', 'Chain check'],
  },
  Tests: { button: ['Replay the journal'], status: ['Replay result'] },
  Settings: {
    textbox: ['Service name', 'Service URL', 'Webhook name', 'Webhook URL'],
    button: ['Add service', 'Add webhook'],
    checkbox: ['The receiver allows CORS'],
  },
};

export const TABS = Object.keys(NAMES);

const SOMETIMES_ABSENT = ['Approve', 'Refuse', 'Restore into this studio'];

/** Each name of the open tab that does not find just one element, whether as a whole name or as part of one. */
export async function nameFaults(page) {
  const tab = await page.getByRole('tab', { selected: true }).textContent();
  // Pressed from within the page, so that the focus stays, and what is open stays open.
  const more = page.getByRole('button', { name: 'More', exact: true, expanded: false });
  const pressMore = () => button(page, 'More').dispatchEvent('click');
  const isFolded = await more.isVisible();
  if (isFolded) await pressMore();
  const wanted = Object.entries({ tab: TABS, ...NAMES[tab] }).flatMap(([role, names]) =>
    names.map((name) => ({ role, name })),
  );
  const faults = wanted.map(async ({ role, name }) => {
    const byRole = (exact) => page.getByRole(role, { name, exact });
    const byLabel = (exact) => page.getByLabel(name, { exact });
    const ways = { tab: [byRole], button: [byRole], label: [byLabel] }[role] ?? [byRole, byLabel];
    const counts = await Promise.all(ways.flatMap((find) => [find(true).count(), find(false).count()]));
    const expected = SOMETIMES_ABSENT.includes(name) && counts[0] === 0 ? 0 : 1;
    return counts.every((count) => count === expected) ? [] : `${role} “${name}” finds ${counts.join(', ')}`;
  });
  const found = (await Promise.all(faults)).flat();
  if (isFolded) await pressMore();
  return found;
}
