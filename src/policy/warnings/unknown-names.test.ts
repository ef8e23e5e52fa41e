// Names and paths that nothing has. Each slip gets one warning, whose fix gives the text that was meant.
import { expect, test } from 'vitest';
import { sampleRecord } from '../../../tests/sample-records';
import { SHOP_POLICY } from '../../connections/shop/policy';
import { shop } from '../../connections/shop/shop';
import { parseOrThrow } from '../../core/syntax/parse';
import { surveyOf } from '../../../tests/survey';
import { withSection } from '../recipes/sections';
import { runExpectations } from '../expectations';
import { warningsFor, warningsOfText } from './warnings';

const APPOINTMENT = {
  status: 'booked',
  patient: { tier: 'a', phone: '1' },
  slots: [{ room: 1 }],
  card: '[masked]',
  pin: 3,
};
const CALLS = [
  ['get_appt', { id: 'a-1' }, APPOINTMENT],
  ['get_note', { id: 'a-1' }, JSON.stringify({ author: 'ana' })],
  ['list_appts', {}, [{ status: 'booked' }]],
  ['cancel', { id: 'a-1', amount: 5, items: [{ price: 1 }], to: { email: 'x' } }, 'done'],
];
const seen = surveyOf(
  CALLS.map(([operation, args, answer], at) =>
    sampleRecord(at + 1, {
      action: {
        agent: 'clinic-bot',
        service: 'clinic',
        via: 'relay',
        labels: { tenant: 't' },
        operation,
        arguments: args,
      },
      outcome: { status: 'ok', answer },
      masked: at === 0 ? ['/outcome/answer/card'] : undefined,
    }),
  ),
);

const warnings = (text) => warningsFor(parseOrThrow(text), { ...seen, services: [shop] });
const fixed = (text, { fix }) => text.slice(0, fix.from) + fix.insert + text.slice(fix.to);
const APPT = 'let appt = answer(get_appt with same id in this run)\n';

/** `«slip|meant»` marks the one place in which the two texts differ. */
function check(marked, warningsOf) {
  const [text, meant] = ['$1', '$2'].map((side) => marked.replace(/«(.*?)\|(.*?)»/s, side));
  expect(warningsOf(text).map((warning) => warning.fix && fixed(text, warning))).toEqual([meant]);
  expect(warningsOf(meant)).toEqual([]);
}

test.each([
  `${APPT}block cancel when appt.«staus|status» = "done"`,
  `${APPT}block cancel when appt«["staus"]|.status» = "done"`,
  `${APPT}block cancel when appt.«pateint|patient».tier = "a"`,
  `${APPT}block cancel when appt.«tier|patient.tier» = "a"`,
  `${APPT}block cancel when appt.«staus|status» is present`,
  `${APPT}block cancel when appt.slots[0].«rom|room» = 1`,
  `${APPT}block cancel when any(slot in appt.slots: slot.«rom|room» = 1)`,
  `${APPT}block cancel when «apt|appt».status = "done"`,
  'block cancel when answer(get_note in 1d).«auhtor|author» = "bo"',
  'block cancel when answer(list_appts in 1d)[0].«Status|status» = "done"',
  'block cancel when count(get_appt where it.answer.«staus|status» = "done" in this run) > 0',
  'block cancel when any(item in items: item.«prise|price» > 1)',
  'let limit = 5\nblock cancel when amount > «limt|limit»',
  'block cancel when not «di|id» comes from answers(get_appt in this run)',
  'block cancel when not id comes from answers(«get_apt|get_appt» in this run)',
  'ask cancel remember to.«emial|email»',
  'for «clinic_bot|clinic-bot»\nblock cancel',
  'for other, «Clinic-Bot|clinic-bot»\nblock cancel',
  'for «reception|clinic-bot»\nblock cancel',
  'for «reception|clinic-bot»\nblock cancel\nfor *\nallow *',
  'for «clinic|clinic-bot»\nblock cancel',
  'for «clinic_*|clinic-*»\nblock cancel',
  'block cancel when agent = "«clinic_bot|clinic-bot»"',
  'block cancel when "«clinc-bot|clinic-bot»" != agent',
  'block cancel when agent starts with "«clinic_|clinic-»"',
  'let bots = ["other", "«clinicbot|clinic-bot»"]\nblock cancel when agent in bots',
  'block cancel when service = "«Clinic|clinic»"',
  'block * when service = "«shp|shop»"',
  'block * when operation in ["get_appt", "«cancle|cancel»"]',
  'block cancel when count(* where it.operation = "«get_apt|get_appt»" in 1d) > 1',
  'block cancel when own(agent)\nown(A) if agent(A), service("«clinik|clinic»")',
  'block cancel when via() = "«realy|relay»"',
  'block cancel when label("«tenat|tenant»") = "t"',
  'mask «pateint.phone|patient.phone»\nblock cancel',
  'mask id, «phone|patient.phone»\nblock cancel',
])('against the journal: %j', (marked) => check(marked, warnings));

test.each([
  `${APPT}block cancel when «apt|appt».status = "done"`,
  'let limit = 5\nblock pay when amount > «Limit|limit»',
  'for pay-bot\nblock pay when agent = "«pay_bot|pay-bot»"',
  'for «pay_bot|pay-bot»\nblock pay\nexpect block pay by pay-bot',
  'block «delete_custmer|delete_customer»\nexpect block delete_customer',
  'block pay, refund when operation = "«refnud|refund»"',
  'block pay when «amuont|amount» > 5\nexpect block pay with {"amount": 6}',
  `${APPT}block cancel when appt.«staus|status» = "x"\nexpect block cancel after get_appt answered {"status": "x"}`,
])("against the policy's own text: %j", (marked) => check(marked, (text) => warningsOfText(parseOrThrow(text))));

test.each([
  'for billing-bot\nblock cancel\nfor clinic-bot\nask cancel',
  'for billing-bot\nblock cancel\nexpect block cancel by billing-bot',
  'for codex\nblock cancel',
  'for clinic-bot-2, clinic-*\nblock cancel',
  'block cancel when service = "pharmacy" or via() = "https://example.com" or label("region") = "eu"',
  `${APPT}block cancel when appt.cancelled is present and appt.cancelled = true`,
  `${APPT}block cancel when appt.card is missing or appt.pin = 3 or appt[id] = 1`,
  'block cancel when answer(never_called in 1d).anything = 1',
  'let amounts = sum(amount of pay in 1d)\nblock pay when amounts + amount > 5',
  'allow get_appt, Get_Appt',
  'mask ssn, slots.room\nblock cancel',
])('no false alarm: %j', (text) => expect(warnings(text)).toEqual([]));

test.each([
  [`${APPT}block cancel when appt.colour = "red"`, 'No recorded answer of get_appt has "colour" (1 answer read).'],
  ['let limit = 5\nblock cancel', 'No rule uses "limit".'],
  [`${APPT}block cancel when appt.patient.phone = "1"\nmask patient.phone`, 'is masked by a mask line'],
  [`${APPT}block cancel when appt.patient.tier = "a"\nmask patient`, 'is masked by a mask line'],
  ['block cancel when count(get_appt where it.answer.status = "x" in 1d) > 0\nmask status', 'is masked by a mask line'],
  ['block cancel when count(cancel where it.amount + 1 > 5 in 1d) > 0\nmask amount', 'is masked by a mask line'],
])('%j is warned of, with no fix to guess', (text, message) => {
  expect(warnings(text).map(({ message, fix }) => [message, fix])).toEqual([
    [expect.stringContaining(message), undefined],
  ]);
});

test.each([
  `${APPT}block cancel when appt.card = "1"\n«|unmask card\n»`,
  'block cancel when answer(login in 1d).password = "x"\n«|unmask password\n»',
])('a member that is masked by itself can be unmasked: %j', (marked) => check(marked, warnings));

const CONNECTED = withSection(SHOP_POLICY, ['clinic-bot'], 'allow *');

test.each([
  [`${CONNECTED}block cancel\n`, 'block cancel'],
  [`${CONNECTED}block not_called_yet when n > 1 # why`, 'block not_called_yet with {"n": 2}'],
  [`${CONNECTED}ask cancel\n  when amount > 1\n`.replaceAll('\n', '\r\n'), 'ask cancel with {"amount": 2}'],
  ['for clinic-bot\nallow *\nfor *\nallow get_order\nblock cancel', 'block cancel'],
  ['for clinic-bot\nallow *\nfor other\nask *\nexpect ask a by other\nblock cancel', 'block cancel'],
])('a rule typed at the end is moved to where the agent meets it: %#', (text, call) => {
  const passes = (policy) =>
    runExpectations(parseOrThrow(`${policy}\nexpect ${call} by clinic-bot`)).every(({ passed }) => passed);
  const [warning] = warnings(text).filter(({ message }) => message.includes('does not apply to "clinic-bot"'));
  expect([passes(text), passes(fixed(text, warning))]).toEqual([false, true]);
  expect(warnings(fixed(text, warning))).toEqual([]);
});

test.each([
  CONNECTED,
  'for clinic-bot\nallow cancel\nfor *\nblock cancel',
  'for clinic-bot\nallow *\nfor *\nblock *',
  'for clinic-bot\nallow *\nfor *\nblock refund',
])('a last section that is meant gets no warning: %#', (text) => expect(warnings(text)).toEqual([]));
