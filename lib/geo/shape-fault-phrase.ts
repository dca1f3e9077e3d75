import { phrase, type Phrase } from '@/lib/errors/phrase';
import { MAX_CORNERS, type ShapeFault } from './shape-fault';

export function shapeFaultPhrase(fault: ShapeFault): Phrase {
  return phrase(`shape.${fault}`, { limit: MAX_CORNERS });
}
