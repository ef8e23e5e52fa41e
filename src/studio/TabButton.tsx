import { hrefTo, type Tab } from './route';

/** A link to a tab of the studio, which looks like a button. */
export function TabButton({ tab, children }: { tab: Tab; children: string }) {
  return (
    <a className="button" href={hrefTo({ tab })}>
      {children}
    </a>
  );
}
