import { Bot, DatabaseZap, FlaskConical, Scale, ScrollText, Settings, TriangleAlert } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { lazy, type MouseEvent, Suspense } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { messageOf } from '../../core/call/wording';
import { AgentTab } from '../agent/AgentTab';
import { Button } from '../kit/Button';
import { Empty } from '../kit/Card';
import { UserText } from '../kit/UserText';
import { useWaiting } from '../pending-store';
import { usePolicy } from '../policy-store';
import { navigate, type Tab, TABS, useRoute } from '../route';
import { Notices } from './Notices';
import { ThemeButton } from './ThemeButton';
import './shell.css';

const PAGES = {
  agent: { name: 'Agent', icon: Bot, Page: AgentTab },
  policy: { name: 'Policy', icon: Scale, Page: lazy(() => import('../policy/PolicyTab')) },
  log: { name: 'Log', icon: ScrollText, Page: lazy(async () => ({ default: (await import('../log/LogTab')).LogTab })) },
  tests: { name: 'Tests', icon: FlaskConical, Page: lazy(() => import('../tests/TestsTab')) },
  settings: { name: 'Settings', icon: Settings, Page: lazy(() => import('../settings/SettingsTab')) },
};

export function Shell() {
  const current = useRoute((route) => route.tab);
  const { Page } = PAGES[current];
  return (
    <Tabs.Root className="pane shell" value={current} onValueChange={(tab) => navigate({ tab: tab as Tab })}>
      <header className="bar shell-bar">
        <h1 className="bar">
          <img src="icon.svg" alt="" width={20} height={20} />
          okay-guard
        </h1>
        <Tabs.List className="shell-tabs" aria-label="Studio">
          {TABS.map((tab) => {
            const { name, icon: Icon } = PAGES[tab];
            return (
              <Tabs.Trigger key={tab} value={tab} className="bar" onMouseDown={focusWithoutRing}>
                <Icon aria-hidden />
                {name}
                {tab === 'agent' && <WaitingCount />}
              </Tabs.Trigger>
            );
          })}
        </Tabs.List>
        <PolicyInForce />
        <ThemeButton />
      </header>
      <Notices />
      <main>
        <Tabs.Content key={current} value={current} className="pane shell-panel">
          <ErrorBoundary FallbackComponent={TabFailure}>
            <Suspense>
              <Page />
            </Suspense>
          </ErrorBoundary>
        </Tabs.Content>
      </main>
    </Tabs.Root>
  );
}

/** The tabs take the focus by script, which the browser would mark as if a key had been pressed. */
function focusWithoutRing({ currentTarget }: MouseEvent<HTMLElement>): void {
  currentTarget.focus({ focusVisible: false });
}

/** Hidden from screen readers, so that the tab's name stays `Agent`. The notice tells them. */
function WaitingCount() {
  const { length } = useWaiting();
  return length > 0 && <span className="waiting-count" data-count={length} aria-hidden />;
}

function PolicyInForce() {
  const inForce = usePolicy((state) => state.inForce);
  return (
    <p className="shell-policy muted small truncate">
      {inForce && (
        <>
          In force: <UserText>{inForce.policy.name}</UserText> <code>{inForce.hash.slice(0, 8)}</code>
        </>
      )}
    </p>
  );
}

function TabFailure({ error, resetErrorBoundary }: FallbackProps) {
  return (
    <div role="alert">
      <Empty
        icon={TriangleAlert}
        title="This tab could not be shown"
        actions={<Button onClick={resetErrorBoundary}>Try again</Button>}
      >
        The other tabs work, and calls are still decided and recorded. If it fails again, reload the page.{' '}
        <UserText className="mono">{messageOf(error)}</UserText>
      </Empty>
    </div>
  );
}

/** Shown in place of the whole studio when it cannot keep a journal. */
export function Unavailable({ reason }: { reason: string }) {
  return (
    <main className="page">
      <h1 className="visually-hidden">okay-guard</h1>
      <div role="alert">
        <Empty
          icon={DatabaseZap}
          title="The studio cannot open its journal"
          actions={<Button onClick={() => location.reload()}>Reload</Button>}
        >
          {reason}
        </Empty>
      </div>
    </main>
  );
}
