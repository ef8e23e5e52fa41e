import { create } from 'zustand';
import type { Installation } from '../../../client/relay-frames';
import { createSetting } from '../../kit/setting';

interface Pairing {
  /** This browser profile's own secret. The relay keeps its hash. */
  key?: string;
  paired?: boolean;
  /** When another browser took this one's place, until the user has read that. */
  replacedAt?: string;
  /** As the relay last described it. */
  installation?: Installation;
}

export const pairing = createSetting<Pairing>('relay-pairing', {});

/** This tab's own connection to the relay. `connected` is absent until it has been tried. */
export const useRelay = create<{ connected?: boolean; linkRefused?: boolean }>(() => ({}));
