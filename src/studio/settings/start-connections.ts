import { startDeliveryQueue } from '../../connections/webhooks/delivery-queue';
import { offerServers } from './servers-store';

export function startConnections(): void {
  offerServers();
  startDeliveryQueue();
}
