// The MCP client builds its schemas as it loads, and zod would try `new Function`, which the page's policy forbids.
import { config } from 'zod/mini';

config({ jitless: true });
