import { startCourier } from '../../webhooks/courier';
import { offerServers } from './servers-store';

export function startConnections(): void {
  offerServers();
  startCourier();
}
