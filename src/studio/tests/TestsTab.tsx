import { Expectations } from './Expectations';
import { Replay } from './Replay';
import './tests.css';

export default function TestsTab() {
  return (
    <div className="page tests-tab">
      <Replay />
      <Expectations />
    </div>
  );
}
