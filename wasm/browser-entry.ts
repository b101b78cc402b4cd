import { serve } from './worker.ts';

serve(self as unknown as Worker);
