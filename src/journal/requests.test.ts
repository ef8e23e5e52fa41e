import { expect, test } from 'vitest';
import { memoryGuard } from '../../tests/memory-guard';
import { placeInRun, RequestFinder } from './requests';

test('a call is led to by the latest request of its run, also one whose call was sealed after it', async () => {
  const world = await memoryGuard('keep requests\nask wait\nblock no\nallow *');
  await world.call('first', {});
  await world.call('look', {}, { requests: ['Hello', 'Cancel it.'] });
  await world.call('elsewhere', {}, { run: 'r-2', requests: ['yes'] });
  await world.call('again', {});
  await world.start('wait', {}, { requests: ['No, stop.'] });
  await world.wait(1);
  await world.call('meanwhile', {});
  await world.call('no', {}, { requestsLost: 'last' });
  await world.call('after', {});
  await world.answer({ verdict: 'refused' });
  await world.save('allow *');
  await world.call('unkept', {}, { requests: ['Hello'] });

  const finder = new RequestFinder();
  for (const record of world.records) finder.add(record);
  const led = world.records.map((record) => {
    const { text, mayBeStale } = finder.before(placeInRun(record)) ?? {};
    return [record.action.operation, mayBeStale ? 'lost' : text];
  });
  expect(Object.fromEntries(led)).toStrictEqual({
    first: undefined,
    look: 'Cancel it.',
    elsewhere: 'yes',
    again: 'Cancel it.',
    wait: 'No, stop.',
    meanwhile: 'No, stop.',
    no: 'lost',
    after: 'lost',
    unkept: undefined,
  });
});
