waydown_library(teaching PUBLIC waydown_proof PRIVATE ZLIB::ZLIB OpenSSL::Crypto)
