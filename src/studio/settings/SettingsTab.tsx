import { approvalSettings } from '../agent/approval/approver';
import { Card } from '../kit/Card';
import { Checkbox } from '../kit/Field';
import { reportProblem } from '../shell/problems';
import { ModelSection } from './ModelSection';
import { RetentionSection } from './RetentionSection';
import { ServicesSection } from './ServicesSection';
import { StorageSection } from './StorageSection';
import { WebhooksSection } from './WebhooksSection';
import { WorkspaceSection } from './WorkspaceSection';
import './settings.css';

export default function SettingsTab() {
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

function ApprovalsSection() {
  const settings = approvalSettings.useValue();
  return (
    <Card title="Approvals" about="The name goes into the record as it is typed. Nothing verifies it.">
      <Checkbox
        label="Require the approver’s name"
        checked={settings.nameRequired}
        onChecked={(nameRequired) => void approvalSettings.set({ ...settings, nameRequired }).catch(reportProblem)}
      />
    </Card>
  );
}
