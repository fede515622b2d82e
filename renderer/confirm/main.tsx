import { createRoot } from 'react-dom/client';
import '../common/theme.css';
import './confirm.css';
import { engine } from './engine.ts';
import { Review } from './Review.tsx';

createRoot(document.getElementById('root') as HTMLElement, {
  onUncaughtError: () => void engine.cannotDraw(),
}).render(<Review />);
