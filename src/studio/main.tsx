import { startDeliveryQueue } from '../connections/webhooks/delivery-queue';
import './kit/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startConnecting } from './agent/connect/start-connecting';
import { startStudio } from './start';
import { startFollowing } from './log/import/start-following';
import { callForAttention } from './shell/attention';
import { Shell, Unavailable } from './shell/Shell';
import { startOffline } from './shell/offline';

void startStudio().then((obstacle) => {
  const root = createRoot(document.getElementById('studio') ?? document.body);
  root.render(<StrictMode>{obstacle === undefined ? <Shell /> : <Unavailable reason={obstacle} />}</StrictMode>);
  if (obstacle !== undefined) return;
  callForAttention();
  startConnecting();
  startDeliveryQueue();
  startFollowing();
  startOffline();
});
