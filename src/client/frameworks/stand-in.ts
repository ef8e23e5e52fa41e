// OpenAI Agents keeps a tool's parser and its MCP server in private WeakMaps under the tool's `invoke`, and the agent
// behind `asTool()` under the tool itself. A guarded copy has another `invoke` and is another object, and the SDK has no
// way to register it. Unregistered, its `needsApproval` would judge unparsed arguments, and its saved runs would not
// resume. So `WeakMap.prototype.get` is wrapped, once, to look for a guarded copy under its original. For any other
// key it answers as before.

const originals = new WeakMap<object, object>();
let wrapped = false;

/** From now on, a WeakMap that holds nothing for `copy` gives what it holds for `original`. */
export function standIn(copy: object, original: object): void {
  originals.set(copy, original);
  if (wrapped) return;
  wrapped = true;
  const get = Reflect.get(WeakMap.prototype, 'get') as (this: object, key: object) => unknown;
  WeakMap.prototype.get = function (key: object): unknown {
    const value = get.call(this, key);
    const stoodFor = value === undefined ? (get.call(originals, key) as object | undefined) : undefined;
    return stoodFor ? this.get(stoodFor) : value;
  };
}
