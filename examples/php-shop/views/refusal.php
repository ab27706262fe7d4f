<p role="alert"><?= $e($message) ?></p>
