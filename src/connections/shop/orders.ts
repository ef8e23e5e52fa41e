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
export const ORDERS = Array.from({ length: 50 }, (_, index) => {
  const customer = (index % 20) + 1;
  return {
    order_id: `o-${index + 1}`,
    item: ITEMS[index % ITEMS.length] ?? '',
    total: 90_000 + ((index * 7) % 13) * 5000,
    customer: { customer_id: `c-${customer}`, phone: `+1 202 555 ${String(100 + customer).padStart(4, '0')}` },
  };
});
