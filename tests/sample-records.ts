// Small records for tests of reading a journal. Their hashes are well formed and mean nothing.

export function sampleRecord(seq, { action = {}, decision = {}, ...rest } = {}) {
  return {
    v: 1,
    seq,
    id: `00000000-0000-4000-8000-${String(seq).padStart(12, '0')}`,
    time: new Date(Date.UTC(2026, 11, 1) + seq * 3_600_000).toISOString(),
    action: { service: 'shop', operation: 'get_order', agent: 'shop', arguments: {}, ...action },
    policy: { name: 'support', hash: 'ec62a3ed'.repeat(8) },
    decision: { effect: 'allow', by: 'rule', rule: { line: 4, text: 'allow *' }, tried: [], seen: 0, ...decision },
    outcome: { status: 'ok', ms: 40 },
    webhooks: [],
    prev: 'face'.repeat(16),
    hash: `${String(seq).padStart(4, '0')}${'cafe1'.repeat(12)}`,
    ...rest,
  };
}

export function bytesOf(records) {
  return new TextEncoder().encode(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}
