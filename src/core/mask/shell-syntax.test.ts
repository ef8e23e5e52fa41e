import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { forEachChild, parse } from 'unbash';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../../tests/shared-files';
import { callsOf } from '../../../tests/transcripts';
import { NO_MASKING } from '../call/path';
import { createMasker, maskValue } from './masker';
import { SecretsOfRun } from './run-secrets';

const masked = (command, others = {}) => maskValue({ ...others, command }).value.command;
const edge = (word) => ['-----', word, ' PRIVATE', ' KEY-----'].join('');

/** What a real parser makes of a command, without the text of its arguments. */
function outline(command) {
  const found = [];
  const visit = (node) => {
    if (node.type === 'Command') found.push([node.name?.value, node.args.length, node.prefix.length]);
    if (['AndOr', 'Pipeline', 'Redirect', 'Subshell', 'CommandExpansion', 'HereDoc'].includes(node.type)) {
      found.push([node.type, node.operator ?? node.operators]);
    }
    forEachChild(node, visit);
  };
  const script = parse(command);
  visit(script);
  return script.errors ? undefined : found;
}

const WITH_SECRET = [
  'echo Authorization:§',
  'curl -H "Authorization: Bearer §"',
  'curl -HAuthorization:Bearer\\ §',
  "curl -H 'Cookie: a=§; b=2'",
  'echo Cookie:a=§',
  'curl -su ana:§',
  'mysql -p§',
  'PASSWORD=§',
  'export API_KEY="§"',
  'deploy --token §',
  'psql postgres://ana:§@db/shop',
  'curl example.com/?token=§',
  `echo '{"password":"§"}'`,
  'echo "password: §"',
];
const MISLEADING = [
  'grep -rn "password=" src/',
  "grep 'secret: ' a",
  'echo password=',
  'echo Cookie:',
  'echo Authorization:',
  `echo ${edge('BEGIN')}`,
  `echo ${edge('END')}`,
  'echo http://a:b',
  'echo a@b',
  "echo '<password>'",
  "echo '</password>'",
  'echo "it\'s password=\'"',
  'PASSWORD="x$(rm -r build)"',
  'PASSWORD=`reboot`',
  'PASSWORD=$(cat a)',
  'mysql -p',
];
const OTHERS = ['rm -r build', 'reboot', 'X=1 make', '(cd a)', 'cat >out', 'terraform destroy'];
const commands = (separators) => {
  const piece = fc.oneof(...[WITH_SECRET, MISLEADING, OTHERS].map((list) => fc.constantFrom(...list)));
  return fc
    .array(fc.tuple(piece, fc.constantFrom(...separators)), { minLength: 1, maxLength: 5 })
    .map((pieces) => pieces.flat().slice(0, -1).join('').replaceAll('§', 'Plum7tree'));
};

test('a masked command parses as the real one does, and its secrets are gone', () => {
  const holds = fc.property(commands([';', '; ', '&&', ' && ', '||', '|', ' | ', '&', '\n']), (command) => {
    expect(outline(masked(command))).toEqual(outline(command));
    expect(masked(command)).not.toContain('Plum7tree');
  });
  fc.assert(holds, { seed: 1, numRuns: 3_000 });
});

test('so does one that is made of scraps', () => {
  const scraps = [
    'password=',
    'Cookie: ',
    'a=b',
    'Bearer ',
    '--token ',
    'curl -u a:',
    'Plum7tree',
    '://a:',
    '@b',
    'rm',
    '"',
    "'",
    '`',
    '$(',
    ')',
    ' ',
    ';',
    '&',
    '|',
    '>',
    '\n',
    '\\ ',
  ];
  const holds = fc.property(fc.array(fc.constantFrom(...scraps), { maxLength: 10 }), (pieces) => {
    const command = `echo ${pieces.join('')}`;
    const shape = (text) => outline(text)?.map(([name, ...rest]) => [name === 'rm', ...rest]);
    if (outline(command)) expect(shape(masked(command))).toEqual(shape(command));
  });
  fc.assert(holds, { seed: 1, numRuns: 5_000 });
});

test('in a text that is not known to be a command, the command that follows a secret stays too', () => {
  const first = fc.constantFrom(...WITH_SECRET, ...MISLEADING);
  const holds = fc.property(first, fc.constantFrom(';', '; ', '&&', ' && ', '|', ' | ', '\n'), (piece, separator) => {
    const rest = `${separator}rm -r "build"`;
    expect(maskValue(piece.replace('§', 'Plum7tree') + rest).value.slice(-rest.length)).toBe(rest);
  });
  fc.assert(holds, { seed: 1, numRuns: 1_000 });
});

test.each([
  ['rm -r build', 'rm -r build'],
  ['terraform', 'sudo terraform destroy'],
  ['rm -r build', 'bash -c "rm -r build"'],
  ['rm -r build', 'bash <<EOF\nrm -r build\nEOF'],
])('sending %j as a password does not hide it in %j', (password, command) => {
  expect(masked(command, { password })).toBe(command);
});

test('a here-document is text, whatever quotes it holds', () => {
  const command = (secret) => `cat > .env <<'EOF'\n# it's mine\nPASSWORD=${secret}\nEOF\nrm -r build`;
  expect(masked(command('a&b;c'))).toBe(command('[masked]'));
});

describe.skipIf(!hasShared)('transcripts that went wrong', () => {
  async function stored(name) {
    const ofRun = new SecretsOfRun();
    const records = [];
    for (const { action, outcome } of await callsOf(readFileSync(shared(`cases/masking/${name}.jsonl`)))) {
      const masker = createMasker(NO_MASKING, ofRun);
      records.push(JSON.stringify([(await masker.action(action)).value, (await masker.answer(outcome.answer)).value]));
    }
    expect(records.length).toBeGreaterThan(1);
    return records;
  }

  test('each record shows its second command', async () => {
    for (const record of await stored('mask-swallows-command')) expect(record).toContain('rm -r build');
  });

  test.each([
    ['secrets-in-commands', 'Plum7Fake'],
    ['password-typed-and-reused', 'PwSecret'],
    ['code-masked', '[masked]'],
    ['masked-code', '[masked]'],
    ['masked-type', '[masked]'],
  ])('%s stores no %s', async (name, text) => {
    expect((await stored(name)).filter((record) => record.includes(text))).toEqual([]);
  });
});
