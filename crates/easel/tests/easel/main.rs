mod operating;
