import { takeValue } from '../../core/call/intake';
import type { Json, JsonObject } from '../../core/call/json';
import type { Operation, Reply, Service } from '../../core/guard/service';
import { database } from '../../storage/indexeddb/database';
import { changeRefunds } from './refunds';

const ITEMS = [
  'Espresso machine',
  'Standing desk',
  'Road bicycle',
  'Camera lens',
  'Wool carpet',
  'Digital piano',
  'Armchair',
];

/** Orders `o-1` to `o-50`, with totals in cents. Only their refunds change. */
const ORDERS = Array.from({ length: 50 }, (_, index) => {
  const customer = (index % 20) + 1;
  return {
    order_id: `o-${index + 1}`,
    item: ITEMS[index % ITEMS.length] ?? '',
    total: 90_000 + ((index * 7) % 13) * 5000,
    customer: { customer_id: `c-${customer}`, phone: `+1 202 555 ${String(100 + customer).padStart(4, '0')}` },
  };
});

const ok = (answer: Json): Reply => ({ status: 'ok', answer });
const failed = (error: string): Reply => ({ status: 'error', answer: { error } });
const quoted = (value: Json | undefined) => (value === undefined ? 'nothing' : JSON.stringify(value));
const noOrder = (id: Json | undefined) => failed(`There is no order ${quoted(id)}. The orders are o-1 to o-50.`);
const sumOf = (refunds: { amount: number }[] = []) => refunds.reduce((sum, { amount }) => sum + amount, 0);

async function getOrder({ order_id }: JsonObject): Promise<Reply> {
  const order = ORDERS.find((each) => each.order_id === order_id);
  if (!order) return noOrder(order_id);
  const refunds = (await (await database()).get('shop', order.order_id)) ?? [];
  return ok({ ...order, refunds, refunded: sumOf(refunds), left: order.total - sumOf(refunds) });
}

async function listOrders({ customer_id }: JsonObject): Promise<Reply> {
  const { store } = (await database()).transaction('shop');
  const wanted = ORDERS.filter(({ customer }) => customer_id === undefined || customer.customer_id === customer_id);
  const orders = await Promise.all(
    wanted.map(async ({ order_id, total }) => ({ order_id, total, left: total - sumOf(await store.get(order_id)) })),
  );
  return ok({ orders });
}

/** The reason is not kept: it is free text, and the shop shares its database with a journal that holds no secrets. */
async function createRefund({ order_id, amount }: JsonObject): Promise<Reply> {
  const order = ORDERS.find((each) => each.order_id === order_id);
  if (!order) return noOrder(order_id);
  if (typeof amount !== 'number' || !Number.isInteger(amount) || amount <= 0) {
    return failed(`The amount must be a whole number of cents above 0, not ${quoted(amount)}.`);
  }
  return changeRefunds(order.order_id, (refunds) => {
    const left = order.total - sumOf(refunds);
    if (amount > left)
      return failed(`The amount ${amount} is more than the ${left} left to refund on ${order.order_id}.`);
    const refund = { refund_id: `r-${order.order_id.slice(2)}-${refunds.length + 1}`, amount };
    refunds.push(refund);
    return ok({ ...refund, order_id: order.order_id, left: left - amount });
  });
}

function deleteCustomer({ customer_id }: JsonObject): Promise<Reply> {
  const known = ORDERS.some(({ customer }) => customer.customer_id === customer_id);
  const why = known
    ? `${quoted(customer_id)} has orders, which must be kept`
    : `there is no customer ${quoted(customer_id)}`;
  return Promise.resolve(failed(`Nothing was deleted: ${why}.`));
}

const text = (description: string) => ({ type: 'string', description });
const takes = (properties: JsonObject, required: string[]) => ({ type: 'object', properties, required });
const ORDER_ID = text('From o-1 to o-50.');
const CUSTOMER_ID = text('From c-1 to c-20.');

const OPERATIONS: (Operation & { run: (args: JsonObject) => Promise<Reply> })[] = [
  {
    name: 'get_order',
    description: 'Looks up an order, with its refunds and what is left to refund, in cents.',
    schema: takes({ order_id: ORDER_ID }, ['order_id']),
    example: { order_id: 'o-1' },
    run: getOrder,
  },
  {
    name: 'list_orders',
    description: "Lists all orders, or one customer's.",
    schema: takes({ customer_id: CUSTOMER_ID }, []),
    example: { customer_id: 'c-1' },
    run: listOrders,
  },
  {
    name: 'create_refund',
    description: 'Refunds part or all of what is left of an order.',
    schema: takes(
      {
        order_id: ORDER_ID,
        amount: { type: 'integer', description: 'In cents.' },
        reason: text('Why it is refunded.'),
      },
      ['order_id', 'amount'],
    ),
    example: { order_id: 'o-1', amount: 2500, reason: 'Arrived late' },
    run: createRefund,
  },
  {
    name: 'delete_customer',
    description: 'Asks for a customer to be deleted. The shop declines for any customer who has orders.',
    schema: takes({ customer_id: CUSTOMER_ID }, ['customer_id']),
    example: { customer_id: 'c-7' },
    run: deleteCustomer,
  },
];

/** A small shop that runs in the page. Its refunds are kept, and are the same in every tab. */
export const shop: Service = {
  name: 'shop',
  operations: OPERATIONS.map(({ run, ...operation }) => operation),
  send: (operation, args) =>
    OPERATIONS.find(({ name }) => name === operation)?.run(takeValue(args) as JsonObject) ??
    Promise.resolve(failed(`The shop has no operation ${quoted(operation)}.`)),
};
