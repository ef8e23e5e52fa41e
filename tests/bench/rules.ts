// The benchmark's policies as data, so that okay-guard, Cedar and a plain reference all decide by the same rules.

const rule = (effect, operation, field, test, value) => ({ effect, operation, field, test, value });

/** An operation's `allow` is its last rule, so Cedar's forbid-wins agrees with first-match. */
const rulesWith = ({ certificate, refund }) => [
  rule('allow', 'get_order'),
  rule('block', 'create_refund', 'amount', '>', 50_000),
  rule('ask', 'create_refund', 'amount', '>', refund),
  rule('allow', 'create_refund', 'amount', '>', 0),
  rule('allow', 'search_docs'),
  rule('block', 'read_file', 'path', 'ends with', '.env'),
  rule('allow', 'read_file'),
  rule('block', 'send_email', 'to', 'ends with', '@rival.example'),
  rule('allow', 'send_email'),
  rule('block', 'write_file', 'path', 'starts with', '/etc/'),
  rule('allow', 'write_file', 'path', 'starts with', '/srv/'),
  rule('block', 'run_command', 'command', 'contains', 'rm -rf'),
  rule('allow', 'run_command', 'command', 'starts with', 'npm '),
  rule('block', 'send_certificate', 'amount', '>', certificate),
  rule('allow', 'send_certificate', 'amount', '>', 0),
  rule('ask', 'cancel_order', 'status', '=', 'shipped'),
  rule('allow', 'cancel_order'),
  rule('ask', 'update_customer', 'tier', '=', 'gold'),
  rule('allow', 'update_customer'),
  rule('block', 'delete_customer'),
];

export const RECORDED_RULES = rulesWith({ certificate: 400, refund: 40_000 });
export const NEW_RULES = rulesWith({ certificate: 300, refund: 30_000 });

const TESTS = {
  contains: { holds: (a, b) => a.includes(b), cedar: (value) => `like "*${value}*"` },
  'starts with': { holds: (a, b) => a.startsWith(b), cedar: (value) => `like "${value}*"` },
  'ends with': { holds: (a, b) => a.endsWith(b), cedar: (value) => `like "*${value}"` },
  '>': { holds: (a, b) => a > b, cedar: (value) => `> ${value}` },
  '=': { holds: (a, b) => a === b, cedar: (value) => `== "${value}"` },
};

export function referenceEffect(rules, { operation, arguments: args }) {
  const applies = (each) =>
    each.operation === operation && (!each.field || TESTS[each.test].holds(args[each.field], each.value));
  return rules.find(applies)?.effect ?? 'block';
}

export const policyText = (rules) =>
  rules
    .map(({ effect, operation, field, test, value }) =>
      [effect, operation, ...(field ? ['when', field, test, JSON.stringify(value)] : [])].join(' '),
    )
    .join('\n');

export const cedarText = (rules) =>
  rules
    .map(({ effect, operation, field, test, value }) => {
      const condition = field ? ` when { context.${field} ${TESTS[test].cedar(value)} }` : '';
      return `${effect === 'allow' ? 'permit' : 'forbid'}(principal, action == Action::"${operation}", resource)${condition};`;
    })
    .join('\n');

/** The journal's own policy. One refund in five is allowed by a proof, so that the check has certificates to verify. */
export const RECORDED_POLICY = `policy benchmark
${policyText(RECORDED_RULES).replace('allow create_refund', 'allow create_refund when amount > 30000 and may_refund(amount)\n$&')}
fact limit("support", 40000)
may_refund(N) if limit(R, L), argument("amount", N), N <= L
  because "{R} may refund up to {L}"
`;
