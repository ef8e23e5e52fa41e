import { ApprovalsSection } from '../agent/approval/ApprovalsSection';
import { ModelSection } from './ModelSection';
import { RetentionSection } from './RetentionSection';
import { ServicesSection } from './ServicesSection';
import { StorageSection } from './StorageSection';
import { WebhooksSection } from './WebhooksSection';
import { WorkspaceSection } from './WorkspaceSection';

export function SettingsTab() {
  return (
    <div className="page columns">
      <div className="stack">
        <ServicesSection />
        <ModelSection />
        <WebhooksSection />
      </div>
      <div className="stack">
        <ApprovalsSection />
        <StorageSection />
        <WorkspaceSection />
        <RetentionSection />
        <a className="small" href="./licenses.txt" target="_blank" rel="noreferrer">
          Licences of the libraries and fonts
        </a>
      </div>
    </div>
  );
}
