import {
  Ban,
  Check,
  CircleHelp,
  Clock,
  Eye,
  Forward,
  Hand,
  History,
  type LucideIcon,
  Minus,
  TriangleAlert,
  UserCheck,
  UserX,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status, Verdict } from '../../core/call/action';
import type { Effect } from '../../core/call/decision';
import './tone.css';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  /** Without a background, for a column where every row has one. */
  bare?: boolean;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, bare, title, children }: BadgeProps) {
  return (
    <span className={`badge tone-${tone} ${bare ? 'bare' : ''}`} title={title}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

// Each has a word and a shape as well as a colour. A value from a damaged record gets a neutral badge.
const LOOKS: Record<Effect | Verdict | Status, Pick<BadgeProps, 'tone' | 'icon'>> = {
  allow: { tone: 'good', icon: Check },
  ask: { tone: 'warn', icon: Hand },
  block: { tone: 'bad', icon: Ban },
  approved: { tone: 'good', icon: UserCheck },
  refused: { tone: 'bad', icon: UserX },
  'timed-out': { tone: 'warn', icon: Clock },
  'approved-earlier': { tone: 'good', icon: History },
  'handed-over': { tone: 'info', icon: Forward },
  ok: { tone: 'neutral', icon: Check },
  error: { tone: 'bad', icon: TriangleAlert },
  'not-sent': { tone: 'neutral', icon: Minus },
  unknown: { tone: 'warn', icon: CircleHelp },
};

export const VERDICT_WORDS: Partial<Record<Verdict, string>> = {
  'timed-out': 'timed out',
  'approved-earlier': 'approved earlier',
  'handed-over': 'handed over',
};

/** An `imported` call was only observed, so its decision is what the policy would have done. */
export function EffectBadge({ effect, imported }: { effect: Effect; imported?: unknown }) {
  if (!imported) return <Badge {...LOOKS[effect]}>{effect}</Badge>;
  return (
    <Badge {...LOOKS[effect]} icon={Eye} bare title="Imported: observed, not enforced">
      would {effect}
    </Badge>
  );
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return (
    <Badge {...LOOKS[verdict]} bare>
      {VERDICT_WORDS[verdict] ?? verdict}
    </Badge>
  );
}

export function OutcomeBadge({ status }: { status: Status }) {
  return (
    <Badge {...LOOKS[status]} bare>
      {status === 'not-sent' ? 'not sent' : status}
    </Badge>
  );
}
