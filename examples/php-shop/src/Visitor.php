<?php

declare(strict_types=1);

namespace Shop;

/** The browser's session: who is signed in, and the token that guards forms. */
final class Visitor
{
    public function __construct()
    {
        session_start([
            'name' => 'shop_session',
            'save_path' => Config::dataFolder(),
            'use_strict_mode' => true,
            'cookie_httponly' => true,
            'cookie_samesite' => 'Lax',
            'cookie_secure' => ($_SERVER['HTTPS'] ?? 'off') !== 'off',
        ]);
    }

    /** The account's id. Someone who is not signed in is sent to do so, and comes back afterwards. */
    public function buyer(): string
    {
        if (!isset($_SESSION['buyer'])) {
            $_SESSION['next'] = $_SERVER['REQUEST_METHOD'] === 'GET' ? Http::localAddress() : '/';
            Http::redirect('/sign-in');
        }
        return $_SESSION['buyer'];
    }

    /** Returns where the visitor was going. */
    public function signIn(string $buyer): string
    {
        $next = $_SESSION['next'] ?? '/';
        session_regenerate_id(delete_old_session: true);
        $_SESSION = ['buyer' => $buyer];
        return $next;
    }

    public function csrfToken(): string
    {
        return $_SESSION['csrf'] ??= bin2hex(random_bytes(32));
    }

    public function checkCsrfToken(): void
    {
        if (!hash_equals($this->csrfToken(), Http::text($_POST, 'csrf'))) {
            throw new Refusal(403, 'This form has expired. Go back and reload it.');
        }
    }
}
