import { CheckButtons, CheckResult } from './check/Check';
import { FilesButtons, FilesResult } from './files/Files';
import { ImportButtons, ImportResult } from './import/Import';

export function LogTab() {
  return (
    <div className="stack">
      <div className="row">
        <CheckButtons />
        <ImportButtons />
        <FilesButtons />
      </div>
      <FilesResult />
      <ImportResult />
      <CheckResult />
    </div>
  );
}
