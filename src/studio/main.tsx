import { startDeliveryQueue } from '../connections/webhooks/delivery-queue';
import './kit/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startConnecting } from './agent/connect/start-connecting';
import { startWorkspaceSync } from './settings/start-workspace-sync';
import { startFollowing } from './log/import/start-following';
import { callForAttention } from './shell/attention';
import { Shell } from './shell/Shell';
import { Unavailable } from './shell/Unavailable';
import { startOffline } from './shell/offline';
import { startStudio } from './start';

void startStudio().then((obstacle) => {
  const root = createRoot(document.getElementById('studio') ?? document.body);
  root.render(<StrictMode>{obstacle === undefined ? <Shell /> : <Unavailable reason={obstacle} />}</StrictMode>);
  if (obstacle !== undefined) return;
  callForAttention();
  startConnecting();
  startDeliveryQueue();
  startWorkspaceSync();
  startFollowing();
  startOffline();
});
