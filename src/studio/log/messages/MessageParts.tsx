import { ArrowRight } from 'lucide-react';
import { Badge, EffectBadge } from '../../kit/Badge';
import { UserText } from '../../kit/UserText';
import { textOf } from '../preview';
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

export function MessageMark({ message: { effect, waiting } }: { message: Message }) {
  if (waiting) return <Badge tone="info">waiting</Badge>;
  return effect && <EffectBadge effect={effect} />;
}
