// Amazon Bedrock's Converse API: `toolUse` and `toolResult` blocks.
import { isObject, objectsIn } from '../../../core/call/json';
import type { MessageFormat } from '../format';
import { asId, asText } from '../members';

export const bedrockConverse: MessageFormat = {
  name: 'bedrock-converse',
  title: 'Bedrock Converse',
  read(message, run, time) {
    for (const { toolUse: use, toolResult: result } of objectsIn(message.content)) {
      if (isObject(use))
        run.call(this.name, { id: asId(use.toolUseId), operation: asText(use.name), arguments: use.input, time });
      if (isObject(result))
        run.result(asId(result.toolUseId), {
          status: result.status === 'error' ? 'error' : 'ok',
          answer: result.content,
          time,
        });
    }
    return false;
  },
};
