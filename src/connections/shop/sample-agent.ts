import { isObject, type JsonObject } from '../../core/call/json';
import type { CallResult, MakeCall } from '../../core/guard/request';

export interface SampleStep {
  /** What the script is doing, in words. */
  says: string;
  operation: string;
  /** Absent until the call has ended. */
  result?: CallResult;
}

/** Made up on each run, so that there is something real to mask. */
const madeUpKey = () => `shop_${crypto.randomUUID().replaceAll('-', '')}`;

/** The order with the most left to refund, so that the script can run again and again. */
function fullestOrder({ answer }: CallResult): string {
  const orders = isObject(answer) && Array.isArray(answer.orders) ? answer.orders.filter(isObject) : [];
  const { order_id } = orders.toSorted((a, b) => Number(b.left) - Number(a.left))[0] ?? {};
  return typeof order_id === 'string' ? order_id : 'o-1';
}

/**
 * A fixed script, with no model behind it, that meets each kind of decision under the sample policy.
 * `show` gets all the steps so far whenever one starts or ends.
 */
export async function runSampleAgent(
  makeCall: MakeCall,
  { run, signal, show }: { run: string; signal: AbortSignal; show: (steps: SampleStep[]) => void },
): Promise<void> {
  const done: SampleStep[] = [];
  const step = async (says: string, operation: string, args: JsonObject) => {
    signal.throwIfAborted();
    show([...done, { says, operation }]);
    const result = await makeCall(
      { service: 'shop', agent: 'shop', via: 'sample', run, operation, arguments: args },
      signal,
    );
    done.push({ says, operation, result });
    show([...done]);
    return result;
  };

  const order_id = fullestOrder(await step('Lists the orders', 'list_orders', {}));
  const other = order_id === 'o-2' ? 'o-3' : 'o-2';
  await step(`Looks up order ${order_id}`, 'get_order', { order_id });
  await step('Refunds $25, passing an API key', 'create_refund', {
    order_id,
    amount: 2500,
    reason: 'Arrived late',
    api_key: madeUpKey(),
  });
  await step("Refunds $90, which is within its role's limit", 'create_refund', {
    order_id,
    amount: 9000,
    reason: 'A part was missing',
  });
  await step(`Tries to refund ${other} without looking it up`, 'create_refund', { order_id: other, amount: 1500 });
  await step('Tries to delete a customer', 'delete_customer', { customer_id: 'c-7' });
  await step('Looks up an order that does not exist', 'get_order', { order_id: 'o-999' });
  await step('Wants to refund $300, which is above its limit', 'create_refund', {
    order_id,
    amount: 30_000,
    reason: 'Damaged in transit',
  });
}
