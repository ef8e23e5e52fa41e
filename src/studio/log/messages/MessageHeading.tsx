import { ArrowRight } from 'lucide-react';
import { Badge, EffectBadge } from '../../kit/Badge';
import { UserText } from '../../kit/UserText';
import { textOf } from '../../../policy/explain/preview';
import type { Message } from './messages';
import './messages.css';

export function Parties({ from, to }: Pick<Message, 'from' | 'to'>) {
  return (
    <span className="parties muted truncate">
      <UserText>{textOf(from)}</UserText>
      <ArrowRight aria-hidden />
      <span className="visually-hidden"> to </span>
      <UserText>{textOf(to)}</UserText>
    </span>
  );
}

export function MessageBadge({ message: { effect, imported, waiting } }: { message: Message }) {
  if (waiting) return <Badge tone="info">waiting</Badge>;
  return effect && <EffectBadge imported={imported} effect={effect} />;
}
