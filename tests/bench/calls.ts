// Seeded, varied calls: 11 operations of 4 services, by 6 agents, in runs of 2 to 20 calls.

const WORDS =
  `late damaged parcel refund customer invoice courier warehouse replacement apology discount voucher delivery
  address payment missing colour size return label tracking warranty manual cable battery screen größe livraison 注文`.split(
    /\s+/,
  );
const AGENTS = ['shop', 'billing', 'support-eu', 'support-us', 'coder', 'night-shift'];

export function seededRandom(seed) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export function* generateCalls(count, seed = 7) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const words = (length) => Array.from({ length }, () => pick(WORDS)).join(' ');
  const path = () =>
    `${pick(['/srv/', '/srv/', '/srv/', '/etc/', '/home/'])}${pick(WORDS)}/${below(999)}${pick(['.ts', '.md', '.json', '.env'])}`;

  const getOrder = (order_id) => ['shop', 'get_order', { order_id }];
  const refund = (order_id) => ['shop', 'create_refund', { order_id, amount: 1 + below(52_000), reason: words(4) }];
  const KINDS = [
    ...Array(7).fill(getOrder),
    ...Array(3).fill(refund),
    (order_id) => ['shop', 'cancel_order', { order_id, status: pick(['open', 'open', 'packed', 'shipped']) }],
    () => ['shop', 'send_certificate', { customer_id: `c-${below(90_000)}`, amount: 1 + below(500) }],
    () => [
      'mail',
      'send_email',
      { to: `c-${below(90_000)}@${pick(['mail', 'post', 'inbox', 'rival'])}.example`, body: words(14) },
    ],
    () => ['files', 'read_file', { path: path() }],
    () => ['files', 'write_file', { path: path(), content: words(12) }],
    () => [
      'files',
      'run_command',
      { command: pick(['npm test', 'npm run build', 'npm ci', 'git status', 'rm -rf out']) },
    ],
    () => ['crm', 'search_docs', { query: words(3), limit: 10 }],
    () => [
      'crm',
      'update_customer',
      { customer_id: `c-${below(90_000)}`, tier: pick(['basic', 'basic', 'silver', 'gold']) },
    ],
  ];

  let run;
  for (let index = 0; index < count; index++) {
    if (!run?.left)
      run = { id: `run-${index}`, agent: pick(AGENTS), order: `o-${below(200_000)}`, left: 2 + below(19) };
    run.left--;
    const [service, operation, args] =
      below(200) === 0 ? ['crm', 'delete_customer', { customer_id: `c-${below(90_000)}` }] : pick(KINDS)(run.order);
    yield {
      action: { service, operation, agent: run.agent, run: run.id, arguments: args },
      answer: { id: below(1e9), total: below(200_000), note: words(1 + below(6)) },
      failed: below(40) === 0,
      approved: below(4) > 0,
      ms: 5 + below(900),
    };
  }
}
