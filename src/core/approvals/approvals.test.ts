import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryGuard, settled } from '../../../tests/memory-guard';
import { DAY_MS } from '../call/durations';

const MAIL = 'ask mail remember to\nallow *';
const APP = { cwd: '/srv/app' };
const waits = (world) => world.pending().filter(({ stage }) => stage === 'asking').length;

/** Makes a call, and gives the verdict that it got unasked, or else `asked`, after answering it. */
async function made(world, operation, args, call = {}, answer = { verdict: 'refused' }) {
  await world.start(operation, args, call);
  const asked = waits(world) > 0;
  if (asked) await world.answer(answer);
  await world.reply();
  const { person, decision } = world.records.at(-1);
  return asked ? 'asked' : (person?.verdict ?? decision.effect);
}

const approve = (scope, more = {}) => ({ verdict: 'approved', name: 'Ana', remember: { for: scope, ...more } });

async function approved(policy, operation, args, call = {}, answer = approve('agent')) {
  const world = await memoryGuard(policy);
  expect(await made(world, operation, args, call, answer)).toBe('asked');
  return world;
}

describe('concerns', () => {
  const concernsOf = async (policy, args) => {
    const world = await memoryGuard(policy);
    await made(world, 'pay', args);
    return world.records[0].decision.concerns?.map(({ effect, rule, error }) =>
      [effect, rule?.line, error && 'error'].filter(Boolean).join(' '),
    );
  };

  test.each([
    ['ask pay when a > 0\nask pay when a > 9\nask pay\nallow pay\nask *', ['ask 1', 'ask 3']],
    ['ask pay\nblock pay when a = 1\nask *', ['ask 1', 'block 2']],
    ['ask pay\nallow pay when a starts with "x"\nask *', ['ask 1', 'block 2 error']],
    ['default ask\nask pay', ['ask 2']],
    ['default ask', ['ask']],
    ['allow pay\nask *', undefined],
  ])('of %j are %j', async (policy, concerns) => {
    expect(await concernsOf(policy, { a: 1 })).toEqual(concerns);
  });

  test('hold no secret', async () => {
    const world = await memoryGuard('ask pay remember password\nask pay when password > 1');
    await made(world, 'pay', { password: 'correct-horse-9' }, {}, approve('agent'));
    expect(world.records[0].decision.concerns).toHaveLength(2);
    expect(JSON.stringify(world.store.contents)).not.toContain('horse');
  });
});

test('an approval is in both records, and the decision stays ask', async () => {
  const world = await approved(MAIL, 'mail', { to: 'a@x.io', body: '1' });
  expect(await made(world, 'mail', { to: 'a@x.io', body: '2' }, { run: 'r-2' })).toBe('approved-earlier');
  const [first, second] = world.records;
  expect(first.person).toMatchObject({ verdict: 'approved', name: 'Ana' });
  expect(first.person.remembered).toEqual({
    for: 'agent',
    until: new Date(world.now() + 30 * DAY_MS).toISOString(),
    covers: ['mail with to = "a@x.io"'],
  });
  expect(second.person).toEqual({ verdict: 'approved-earlier', ms: 0, approval: first.id });
  expect(second).toMatchObject({ decision: { effect: 'ask' }, outcome: { status: 'ok', ticket: 2 } });
  expect(await made(world, 'mail', { to: 'b@x.io' })).toBe('asked');
});

test.each([
  ['without the word', 'ask mail', { to: 'a' }, approve('agent')],
  ['for a missing target', MAIL, { cc: 'a' }, approve('agent')],
  ['for a null target', MAIL, { to: null }, approve('agent')],
  ['for a masked target', `${MAIL}\nmask to`, { to: 'a' }, approve('agent')],
  ['for masked arguments', 'ask mail remember', { password: 'correct-horse-9' }, approve('agent')],
  ['for a project that the call lacks', MAIL, { to: 'a' }, approve('project')],
  ['with changed arguments', MAIL, { to: 'a' }, { ...approve('agent'), arguments: '{"to":"a","n":1}' }],
  ['from a refusal', MAIL, { to: 'a' }, { ...approve('agent'), verdict: 'refused' }],
])('nothing is remembered %s', async (_, policy, args, answer) => {
  const world = await approved(policy, 'mail', args, {}, answer);
  expect(world.store.contents.approvals).toEqual([]);
  expect(world.records[0].person.remembered).toBeUndefined();
  expect(await made(world, 'mail', args)).toBe('asked');
});

test('a later block is never covered', async () => {
  const world = await approved('ask mail remember to\nblock mail when n > 5', 'mail', { to: 'a', n: 9 });
  expect(await made(world, 'mail', { to: 'a', n: 9 })).toBe('asked');
  expect(await made(world, 'mail', { to: 'a', n: 1 })).toBe('approved-earlier');
});

test('a let can be the target', async () => {
  const world = await approved('let site = host(url)\nask get remember site', 'get', { url: 'https://a.io/1' });
  expect(await made(world, 'get', { url: 'https://a.io/2' })).toBe('approved-earlier');
  expect(await made(world, 'get', { url: 'https://b.io/1' })).toBe('asked');
});

test('the default covers the tool, or its server if the approver chooses', async () => {
  const linear = { service: 'linear' };
  const world = await approved('default ask remember', 'list', { a: 1 }, linear);
  expect(await made(world, 'list', { a: 2 }, linear)).toBe('approved-earlier');
  expect(await made(world, 'create', {}, linear, approve('agent', { server: true }))).toBe('asked');
  expect(await made(world, 'close', {}, linear)).toBe('approved-earlier');
  expect(await made(world, 'list', {}, { service: 'jira' })).toBe('asked');

  const own = { service: 'codex', agent: 'codex' };
  await made(world, 'one', {}, own, approve('agent', { server: true }));
  expect(await made(world, 'two', {}, own)).toBe('asked');
});

describe('what a command does', () => {
  const bash = (world, command, answer?, more = {}) => made(world, 'Bash', { command, ...more }, APP, answer);

  test('is covered by its target', async () => {
    const world = await memoryGuard(
      'ask * when does "publish a branch" remember\nask * when writes outside "." remember\nallow *',
    );
    await bash(world, 'git push origin one && touch ../lib/a', approve('project'));
    expect(await bash(world, 'npm test && git push origin two')).toBe('approved-earlier');
    expect(await bash(world, 'touch ../lib/b')).toBe('approved-earlier');
    for (const command of [
      'git push fork two',
      'touch ../lib/a ../other/a',
      'rm -r ../lib',
      'git push origin a; eval "$x"',
    ])
      expect(await bash(world, command), command).toBe('asked');
  });

  test('does not cover the other side of an or', async () => {
    const world = await memoryGuard('ask * when does "publish a branch" or timeout > 9 remember\nallow *');
    await bash(world, 'git push origin one', approve('project'), { timeout: 1 });
    expect(await bash(world, 'git push origin two', undefined, { timeout: 2 })).toBe('approved-earlier');
    expect(await bash(world, 'git push origin two', undefined, { timeout: 99 })).toBe('asked');
  });
});

describe('an approval ends', () => {
  test('after 30 days', async () => {
    const world = await approved(MAIL, 'mail', { to: 'a' });
    await world.wait(30 * DAY_MS - 1);
    expect(await made(world, 'mail', { to: 'a' })).toBe('approved-earlier');
    await world.wait(1);
    expect(await made(world, 'mail', { to: 'a' })).toBe('asked');
  });

  test('with its run', async () => {
    const relay = { via: 'relay' };
    const world = await approved(MAIL, 'mail', { to: 'a' }, relay, approve('run'));
    await world.tab.remote.endRun({ agent: 'shop', run: 'r-2' }, relay);
    expect(await made(world, 'mail', { to: 'a' }, relay)).toBe('approved-earlier');
    await world.tab.remote.endRun({ agent: 'shop', run: 'r-1' }, relay);
    expect(await made(world, 'mail', { to: 'a' }, relay)).toBe('asked');
  });

  const LOGIC =
    'let most = 5\nfact staff("b")\nfact other(1)\nknown(X) if staff(X)\nask mail when n > most and not known(to) remember to';

  test.each([
    ['most = 5', 'most = 4'],
    ['staff("b")', 'staff("c")'],
    ['if staff(X)', 'if staff(X), other(1)'],
    ['remember to', 'remember to within 1m'],
  ])('for good when %j becomes %j', async (was, is) => {
    const world = await approved(LOGIC, 'mail', { to: 'a', n: 9 });
    await world.save(LOGIC.replace(was, is));
    await world.save(LOGIC);
    expect(await made(world, 'mail', { to: 'a', n: 9 })).toBe('asked');
  });

  test('but not when other lines change', async () => {
    const world = await approved(LOGIC, 'mail', { to: 'a', n: 9 });
    await world.save(`# New\nallow get\n${LOGIC.replace('other(1)', 'other(2)').replace('n > most', 'n>most')}`);
    expect(await made(world, 'mail', { to: 'a', n: 9 })).toBe('approved-earlier');
  });

  test('and none is given for a rule that changed while the call waited', async () => {
    const world = await memoryGuard(MAIL);
    await world.start('mail', { to: 'a' });
    await world.save('ask mail');
    await world.answer(approve('agent'));
    expect(world.sent).toHaveLength(1);
    expect(world.store.contents.approvals).toEqual([]);
  });
});

describe('a waiting call', () => {
  async function afterApproval(newPolicy?) {
    const world = await memoryGuard(MAIL);
    for (const args of [{ to: 'a' }, { to: 'a', n: 2 }, { to: 'b' }]) await world.start('mail', args);
    if (newPolicy) await world.save(newPolicy);
    await world.wait(1000);
    await world.answer(approve('run'));
    await world.tab.guard.reconsider();
    await settled();
    return world;
  }

  test('goes ahead once an approval covers it', async () => {
    const world = await afterApproval();
    expect(world.sent.map(({ args }) => args)).toEqual([{ to: 'a' }, { to: 'a', n: 2 }]);
    expect(waits(world)).toBe(1);
    await world.reply(1);
    expect(world.records[0].person).toMatchObject({ verdict: 'approved-earlier', ms: 1000, decision: { seen: 1 } });
  });

  test('goes on waiting if the policy now in force has another concern', async () => {
    expect(waits(await afterApproval(`ask mail when n is present\n${MAIL}`))).toBe(2);
  });
});

test('no approval lets through a call with a concern that it does not cover', async () => {
  // Each rule, with what a plain model says of it: whether it applies, and the targets that an approval would cover.
  const pushes = ({ remotes }) => remotes.length > 0;
  const RULES = [
    { text: 'ask * when does "publish a branch" remember', applies: pushes, targets: ({ remotes }) => remotes },
    { text: 'ask * when n > 1 remember to', applies: ({ n }) => n > 1, targets: (c) => c.to && [c.operation + c.to] },
    {
      text: 'ask * when n = 1 remember',
      applies: ({ n }) => n === 1,
      targets: (c) => [JSON.stringify([c.operation, c.cwd, c.remotes, c.to])],
    },
    { text: 'ask * when n = 3', applies: ({ n }) => n === 3 },
    { text: 'block * when n = 4', applies: ({ n }) => n === 4, last: 'block' },
    { text: 'allow * when n = 2', applies: ({ n }) => n === 2, last: 'allow' },
  ];
  const often = (usual, ...others) => fc.constantFrom(usual, usual, usual, usual, ...others);
  const call = fc.record({
    operation: often('Bash', 'bash'),
    agent: often('a', 'b'),
    via: often('relay', 'form'),
    run: often('r-1', 'r-2'),
    cwd: often('/a', '/b', undefined),
    remotes: fc.subarray(['origin', 'fork']),
    n: fc.constantFrom(0, 0, 1, 2, 2, 3, 4),
    to: often('x', 'y', undefined),
  });
  const step = fc.record({ call, scope: often('wide', 'run', 'once'), then: often('', '', 'withdraw', 'wait') });
  let covered = 0;

  const holds = async (rules, steps) => {
    const world = await memoryGuard(['default allow', ...rules.map(({ text }) => text)].join('\n'));
    let given = [];
    for (const { call, scope, then } of steps) {
      const { operation, remotes, n, to, ...from } = call;
      const applying = rules.filter(({ applies }) => applies(call));
      const end = applying.findIndex(({ last }) => last);
      const concerns = applying.slice(0, end < 0 ? undefined : end + 1).filter(({ last }) => last !== 'allow');
      const needs = concerns.flatMap(({ text, targets }) => targets?.(call)?.map((each) => text + each) ?? [undefined]);
      const places = { run: `${from.agent} ${from.via} ${from.run}`, wide: `${from.agent} ${from.via} ${from.cwd}` };
      const isMet = (need) =>
        given.some((each) => each.need === need && each.until > world.now() && places[each.scope] === each.place);
      const expected =
        applying[0]?.last ?? (needs.length === 0 ? 'allow' : needs.every(isMet) ? 'approved-earlier' : 'asked');

      const command = ['true', ...remotes.map((remote) => `git push ${remote} topic`)].join(' && ');
      const answer =
        scope === 'once' ? { verdict: 'approved' } : approve(scope === 'run' ? 'run' : from.cwd ? 'project' : 'agent');
      expect(await made(world, operation, { command, n, ...(to && { to }) }, from, answer)).toBe(expected);
      if (expected === 'approved-earlier') covered++;
      const { id } = world.records.at(-1);
      if (expected === 'asked' && scope !== 'once')
        given.push(
          ...needs
            .filter(Boolean)
            .map((need) => ({ id, need, scope, place: places[scope], until: world.now() + 30 * DAY_MS })),
        );

      const oldest = given[0]?.id;
      if (then === 'wait') await world.wait(16 * DAY_MS);
      if (then !== 'withdraw') continue;
      given = given.filter((each) => each.id !== oldest);
      await world.tab.guard.endApprovals((approval) => approval.id === oldest);
    }
  };
  const steps = fc.array(step, { minLength: 25, maxLength: 25 });
  await fc.assert(fc.asyncProperty(fc.shuffledSubarray(RULES, { minLength: 3 }), steps, holds), {
    seed: 21,
    numRuns: 50,
  });
  expect(covered).toBeGreaterThan(50);
}, 60_000);
