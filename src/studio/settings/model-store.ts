import { DEFAULT_MODEL } from '../../connections/model/settings';
import { createSetting } from '../kit/setting';

export const modelSettings = createSetting('model', DEFAULT_MODEL);

export const MODEL_KEY_OWNER = 'model';
