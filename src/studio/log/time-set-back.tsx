// The record that a person set the journal's time back has the shape of a blocked call, but nothing was called or blocked.
import { History } from 'lucide-react';
import { type Draft, VIA_CLOCK } from '../../core/journal/record';
import { Badge } from '../kit/Badge';

export const isTimeSetBack = ({ action }: Draft) => action.via === VIA_CLOCK;

export const TIME_SET_BACK = 'The journal’s time was set back';

export const CLOCK_BADGE = (
  <Badge tone="info" icon={History} title={TIME_SET_BACK}>
    clock
  </Badge>
);
